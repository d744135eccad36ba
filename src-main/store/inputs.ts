import type { Surroundings } from '../rules/rule.ts'
import { fileIdentity } from './files.ts'

/** The files that a result was worked out from, each with its identity then; null for one that did not exist. */
export type Inputs = [path: string, identity: string | null][]

export const noteInputs = (paths: Iterable<string>): Inputs =>
  Array.from(paths, (path) => [path, fileIdentity(path) ?? null])

/** The logs that a plan is made from. */
export const noteLogs = (path: string, { olderLogs = [] }: Surroundings): Inputs => noteInputs([path, ...olderLogs])

export const inputsUnchanged = (inputs: Inputs): boolean =>
  inputs.every(([path, identity]) => (fileIdentity(path) ?? null) === identity)
