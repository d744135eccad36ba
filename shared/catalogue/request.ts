import type { CatalogueFamily } from './entry.ts'

export const request = {} satisfies CatalogueFamily
