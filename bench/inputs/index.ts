import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Tally } from './log.ts'
import type { InputName } from './recipes.ts'

/** Inputs stay here between runs. Delete it after changing a recipe. */
const FOLDER = join(tmpdir(), 'dsh-workbench-bench')

export interface Input extends Tally {
  /** A sessions root. */
  root: string
  logs: string[]
}

export function input(name: InputName): Input {
  const folder = join(FOLDER, name)
  const description = join(folder, 'input.json')
  if (!existsSync(description)) {
    console.error(`Generating ${folder}`)
    execFileSync(process.execPath, [join(import.meta.dirname, 'make.ts'), name, folder], { stdio: 'inherit' })
  }
  return JSON.parse(readFileSync(description, 'utf8')) as Input
}

/** An empty folder on the same disk as the inputs, for one measurement. */
export class Scratch implements Disposable {
  readonly path: string

  constructor() {
    mkdirSync(FOLDER, { recursive: true })
    this.path = mkdtempSync(join(FOLDER, 'scratch-'))
  }

  /** A copy that may be changed. */
  copy({ root, logs, ...tally }: Input): Input {
    const copy = join(this.path, 'sessions')
    cpSync(root, copy, { recursive: true, preserveTimestamps: true })
    return { ...tally, root: copy, logs: logs.map((log) => copy + log.slice(root.length)) }
  }

  [Symbol.dispose](): void {
    rmSync(this.path, { recursive: true })
  }
}
