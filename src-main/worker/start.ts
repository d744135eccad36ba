import { globSync } from 'node:fs'
import { join } from 'node:path'
import { SHARE_ENV, Worker, type WorkerOptions } from 'node:worker_threads'

/** The entry file `<name>.worker`: beside this code once built, anywhere under src-main when run from source. */
export function workerFile(name: string): string {
  if (!import.meta.filename.endsWith('.ts')) return join(import.meta.dirname, `${name}.worker.js`)
  const sources = join(import.meta.dirname, '..')
  const [found] = globSync(`**/${name}.worker.ts`, { cwd: sources })
  if (!found) throw new Error(`There is no ${name}.worker.ts under ${sources}`)
  return join(sources, found)
}

/** A worker's own copy of the environment would tell `PATH` from Windows' `Path`. */
export const startWorker = (name: string, options?: WorkerOptions): Worker =>
  new Worker(workerFile(name), { ...options, env: SHARE_ENV })
