import { randomUUID } from 'node:crypto'
import { appendFileSync, closeSync, mkdirSync, openSync, readSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { WorkbenchError } from '#shared/failures/index.ts'

/** A private file in a view's scratch folder, made at the first write. */
export class ScratchFile {
  readonly path: string
  size = 0
  #descriptor: number | undefined

  constructor(folder: string) {
    this.path = join(folder, randomUUID())
  }

  append(bytes: Buffer): void {
    const folder = dirname(this.path)
    try {
      if (this.#descriptor === undefined) mkdirSync(folder, { recursive: true, mode: 0o700 })
      appendFileSync((this.#descriptor ??= openSync(this.path, 'ax+', 0o600)), bytes)
    } catch (error) {
      throw new WorkbenchError('view-scratch', {
        folder,
        cause: (error as NodeJS.ErrnoException).code ?? String(error),
      })
    }
    this.size += bytes.length
  }

  read(start: number, end: number): Buffer {
    const bytes = Buffer.alloc(end - start)
    readSync(this.#descriptor!, bytes, 0, bytes.length, start)
    return bytes
  }

  remove(): void {
    if (this.#descriptor === undefined) return
    closeSync(this.#descriptor)
    this.#descriptor = undefined
    rmSync(this.path, { force: true })
  }
}
