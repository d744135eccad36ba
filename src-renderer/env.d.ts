/// <reference types="vite/client" />

interface Window {
  workbench: import('#shared/contract/index.ts').Bridge
}
