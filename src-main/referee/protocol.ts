import type { DshInstall } from '#shared/sessions.ts'

/** A place where DSH is installed. Nothing of it has been run yet. */
export interface Candidate extends Omit<DshInstall, 'version'> {
  /** The `package.json` that its packages are resolved from. */
  manifest: string
  /** The desktop app's own program, which unlike plain Node can read inside its archive. */
  executable?: string
}

export interface Abilities {
  version: string
  /** The format it writes, and the newest that it reads. */
  formatVersion: number
  knownTypes: string[]
}

export type Referee = Candidate & Abilities

export interface Case {
  path: string
  /** The name that a staged file will have. */
  name: string
  childLogs: string[]
}

export interface Ruling {
  /** In DSH's own words. */
  refusal?: string
  /** The row that its codec threw on; absent for a refusal of the log as a whole. */
  row?: number
}

/** Questions to the referee's process. */
export interface Questions {
  /** Null for a build without a format catalog, such as 0.1.0 and 0.1.1. */
  describe(input: null): Promise<Abilities | null>
  judge(input: Case): Promise<Ruling>
  /** Writes the log to `out` in the referee's own format and the same encoding. */
  migrate(input: Case & { out: string }): Promise<Ruling>
}

export interface Question {
  name: keyof Questions
  input: unknown
}

export type Answer = { output: unknown } | { error: string }
