import type { RowChange, UnchangedRun } from '#shared/views.ts'
import type { Provenance } from './provenance.ts'

export interface Change {
  kind: RowChange['kind']
  before?: number
  after?: number
  findings: string[]
}

/** The stored rows and a repair's result in step: every row of either is in exactly one run or change. */
export function align(
  provenance: Provenance,
  [storedRows, resultRows]: [number, number],
  removedFor: (origin: number) => string[],
): (Change | UnchangedRun)[] {
  const steps: (Change | UnchangedRun)[] = []
  let before = 0
  let renumbered = 0

  /** Passes the stored rows that do not stay in their place. */
  function passDeparted(): void {
    for (; before < storedRows; before++) {
      const row = provenance.rowOf(before)
      const edit = row === undefined ? undefined : provenance.edits.get(row)
      if (row === undefined) steps.push({ kind: 'removed', before, findings: removedFor(before) })
      else if (edit?.edit === 'moved') steps.push({ kind: 'left', before, after: row, findings: edit.findings })
      else return
    }
  }

  for (let after = 0; after < resultRows; after++) {
    passDeparted()
    const edit = provenance.edits.get(after)
    if (edit) {
      steps.push({ kind: edit.edit, before: provenance.originOf(after), after, findings: edit.findings })
      if (edit.edit === 'changed') before++
      continue
    }
    const last = steps.at(-1)
    const run: UnchangedRun =
      last?.kind === 'unchanged' ? last : { kind: 'unchanged', before, after, count: 0, renumbered: 0 }
    if (run !== last) steps.push(run)
    run.count++
    before++
    if (provenance.renumbered.get(renumbered) !== after) continue
    renumbered++
    run.renumbered++
  }
  passDeparted()
  return steps
}
