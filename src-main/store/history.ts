import { dirname } from 'node:path'
import { latestPhase } from './errands.ts'
import type { Entry } from './journal.ts'
import { records } from './receipts.ts'
import { pathsOf } from './steps.ts'

type Touches = Map<string, { entry: Entry }[]>

/** Which repairs touched which paths. The records are read once, at the first question. */
export class History {
  private readonly dataFolder: string
  private touches?: { at: Touches; inside: Touches }

  constructor(dataFolder: string) {
    this.dataFolder = dataFolder
  }

  /** Whether a later repair that still stands touched this file or folder, a file in it, or its folder. */
  isChangedAfter({ id }: Entry, path: string): boolean {
    const { at, inside } = (this.touches ??= this.read())
    return [at.get(path), inside.get(path), at.get(dirname(path))]
      .flatMap((touches) => touches ?? [])
      .some(({ entry }) => entry.id > id && latestPhase(entry) === 'repair')
  }

  private read(): { at: Touches; inside: Touches } {
    const all = records(this.dataFolder).flatMap(({ entry, record }) =>
      (record?.steps ?? []).flatMap(pathsOf).map((path) => ({ entry, path })),
    )
    return { at: Map.groupBy(all, ({ path }) => path), inside: Map.groupBy(all, ({ path }) => dirname(path)) }
  }
}
