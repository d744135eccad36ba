import type { Mend, Reporter } from '../rule.ts'
import type { Branch } from './arrange.ts'
import type { Entries } from './entries.ts'
import { gapFault } from './faults.ts'

const CHOICES = ['keep-both', 'keep-first', 'keep-second']

/** What the user's choice leaves of the branches. */
export interface Forks {
  order: number[]
  /** The first entry of each later branch that is kept whole, with its repair. */
  starts: Map<number, Mend>
  /** Entries that the choice sets aside. */
  setAside: Map<number, Mend>
  /** The repair that gathers the rows of writers who took turns. */
  mend?: Mend
}

export function resolveForks(entries: Entries, branches: Branch[], reporter: Reporter): Forks {
  const forks: Forks = { order: [], starts: new Map(), setAside: new Map() }
  let drop: Mend | undefined
  for (const { start, entries: own, rival } of branches) {
    const first = own[0]
    if (rival === undefined || first === undefined) continue
    const params = { seq: start, firstRow: entries.ref(rival).origin, secondRow: entries.ref(first).origin }
    const fault = { ...gapFault(entries, first, 'seq-forked-branches'), params, choices: CHOICES }
    reporter.report({ ...fault, risk: 'medium' }, entries.ref(rival))
    forks.mend = reporter.report({ ...fault, risk: 'medium' }, entries.ref(first))
    if (forks.mend.choice === 'keep-both') forks.starts.set(first, forks.mend)
    else drop = reporter.report({ ...fault, risk: 'high', declares: 'set-aside' }, entries.ref(first))
  }

  // To keep the later writer, each branch ends where any later one starts.
  let cut = Infinity
  const kept = branches.toReversed().map((branch) => {
    const limit = drop?.choice === 'keep-first' && branch !== branches[0] ? 0 : cut
    if (drop?.choice === 'keep-second') cut = Math.min(cut, branch.start)
    for (const entry of branch.entries) if (drop && entries.seq.get(entry) >= limit) forks.setAside.set(entry, drop)
    return drop ? branch.entries.filter((entry) => !forks.setAside.has(entry)) : branch.entries
  })
  forks.order = kept.reverse().flat()
  return forks
}
