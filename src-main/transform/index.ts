import type { Risk } from '#shared/findings.ts'
import type { Params } from '#shared/language.ts'
import type { Transform } from '#shared/plans.ts'
import type { Log } from '../log/log.ts'
import { checkLog, type Source } from '../repair/settle.ts'
import { builtInRules } from '../rules/index.ts'
import type { Ledger } from '../rules/ledger.ts'
import { HEADER_ROW, type Check, type Mend, type RowRef, type Rule } from '../rules/rule.ts'
import { copy } from './copy.ts'
import { renameTool } from './rename-tool.ts'
import { legacyReader, rehome, replacePreset } from './settings.ts'
import { shrink } from './shrink.ts'
import { withdraw } from './withdraw.ts'

/** A transform is a rule with one finding. `change` gives the edits of that finding, on the event under inspection. */
export type TransformRule = (check: Check, change: (row?: RowRef) => Mend) => Rule

const RISK: Record<Transform['kind'], Risk> = {
  shrink: 'low',
  'legacy-reader': 'low',
  copy: 'low',
  'rename-tool': 'medium',
  withdraw: 'medium',
  'replace-preset': 'medium',
  rehome: 'medium',
  repack: 'medium',
}

function ruleFor(transform: Transform, mended: Log, stored: Log): Promise<TransformRule> | TransformRule {
  switch (transform.kind) {
    case 'shrink':
      return shrink(mended)
    case 'copy':
      return copy(mended, transform.id, transform.keepLastTurns)
    case 'withdraw':
      return withdraw(stored, transform.seq, transform.row)
    case 'rename-tool':
      return renameTool(transform.from, transform.to)
    case 'replace-preset':
      return replacePreset(transform.preset)
    case 'rehome':
      return rehome(transform.cwd)
    case 'legacy-reader':
      return legacyReader
    case 'repack':
      // The user has made its edits, so only its finding is left to add.
      return (_, change) => ({ types: [], finish: () => void change(HEADER_ROW) })
  }
}

/** The edits of a transform on a log whose faults are already mended. */
export async function planTransform(transform: Transform, mended: Log, source: Source): Promise<Ledger> {
  const { kind: code, ...params } = transform
  const rule = await ruleFor(transform, mended, source.log)
  const fault = {
    code,
    risk: RISK[code],
    params: params as Params,
    declares: code === 'copy' ? ('set-aside' as const) : undefined,
  }
  const [checker] = await checkLog(mended, {
    ...source,
    options: { skip: source.options?.skip, accept: [code] },
    rules: { ...builtInRules, wellness: [(check): Rule => rule(check, (row) => check.report(fault, row))] },
  })
  return checker.ledger
}
