import type { CatalogueFamily } from './entry.ts'

export const container = {} satisfies CatalogueFamily
