import type { CatalogueFamily } from './entry.ts'

export const transform = {} satisfies CatalogueFamily
