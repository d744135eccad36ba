import type { Json, JsonObject, JsonPath } from '#shared/json.ts'

/** Anchors an arrival after the last row. */
export const END = Number.MAX_SAFE_INTEGER

/**
 * Edits name rows by their position in the log they were made on, never by seq. A row that arrives somewhere,
 * inserted or moved, takes a negative `index` by which further edits name it.
 */
export type Edit = { finding: string } & (
  | { kind: 'patch'; index: number; path: JsonPath; value: Json | undefined }
  | { kind: 'remove'; index: number }
  | { kind: 'gap'; index: number }
  | { kind: 'insert'; index: number; before: number; value: JsonObject }
  | { kind: 'move'; index: number; before: number; value: JsonObject; from: number; origin: number; frame: number }
  | { kind: 'header'; key: string; value: Json | undefined }
)
