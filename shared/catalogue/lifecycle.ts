import type { CatalogueFamily } from './entry.ts'

export const lifecycle = {} satisfies CatalogueFamily
