import type { CatalogueFamily } from './entry.ts'

export const surface = {} satisfies CatalogueFamily
