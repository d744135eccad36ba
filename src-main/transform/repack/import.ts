import { isDeepStrictEqual } from 'node:util'
import { WorkbenchError, type Failure } from '#shared/failures/index.ts'
import { higherRisk, type Finding } from '#shared/findings.ts'
import type { PlanOptions } from '#shared/plans.ts'
import type { RepackReport } from '#shared/tools.ts'
import { isRedactedExport } from '../../export/redact.ts'
import { INVENTED, type Header, type Log, type Row } from '../../log/log.ts'
import { openStored } from '../../log/stored.ts'
import { openSource, type Plan } from '../../repair/plan.ts'
import { Conversation, conversationOf, prove } from '../../repair/proof.ts'
import { settle, type Settled } from '../../repair/settle.ts'
import { summarise } from '../../repair/summary.ts'
import { Survey } from '../../repair/survey.ts'
import type { Declaration } from '../../rules/ledger.ts'
import type { Surroundings } from '../../rules/rule.ts'
import { readEdited, type Edited } from './edited.ts'
import { matchRows, type Match } from './match.ts'
import { readOriginal, type Print } from './original.ts'

const REPACK = 'repack'
const ADDED: Match = { origin: INVENTED, edit: 'inserted', identical: false }

/** These three decide a log's name and folder. */
export function importRefusal({ file, source }: Edited, original: Header): Failure | undefined {
  if (isRedactedExport(file.head.value)) return { code: 'repack-redacted', params: { path: file.path } }
  const member = (['id', 'version', 'cwd'] as const).find((key) => source.log.header[key] !== original[key])
  return member && { code: 'repack-other-session', params: { path: file.path, member } }
}

/** The mended file with its rows told as edits of the original, which is how the diff and the writer read a plan. */
function asEditsOf(prints: Print[], mended: Log, matches: Match[]): Log {
  function retold(row: Row): Row {
    const { origin, edit: byHand, identical } = matches[row.origin] ?? ADDED
    const edit = byHand === 'inserted' || row.edit !== 'moved' ? (byHand ?? row.edit) : row.edit
    return {
      value: row.value,
      // The writer copies the original's frame for rows that have their bytes.
      raw: identical && !edit ? row.raw : undefined,
      origin,
      frame: prints[origin]?.frame ?? 0,
      edit,
      editedFor: edit && [...(matches[row.origin]?.edit ? [REPACK] : []), ...(row.editedFor ?? [])],
    }
  }
  return {
    header: mended.header,
    async *rows(): AsyncGenerator<Row[]> {
      for await (const rows of mended.rows()) yield rows.map(retold)
    },
  }
}

/** Words that a row no longer holds are set aside, whether it was deleted or reworded. */
function lostWords(before: Conversation, after: Conversation): Declaration[] {
  const kept = Map.groupBy(after.pieces, ({ row }) => row)
  return [...Map.groupBy(before.pieces, ({ row }) => row)].flatMap(([origin, pieces]): Declaration | [] => {
    const digests = (kept.get(origin) ?? []).map(({ digest }) => digest)
    let next = 0
    const whole = pieces.every(({ digest }) => (next = digests.indexOf(digest, next) + 1) > 0)
    return whole ? [] : { origin, difference: 'set-aside' }
  })
}

type Differences = Pick<Settled, 'survey' | 'declarations' | 'removedFor'>

async function differences(original: Log, rowCount: number, result: Log): Promise<Differences> {
  const survey = new Survey(result.header.version)
  const conversation = new Conversation()
  const moved: Declaration[] = []
  const removedFor = new Map(Array.from({ length: rowCount }, (_, origin) => [origin, REPACK]))
  for await (const rows of result.rows()) {
    survey.take(rows)
    conversation.take(rows)
    for (const { origin, edit } of rows) {
      removedFor.delete(origin)
      if (edit === 'moved') moved.push({ origin, difference: 'moved' })
    }
  }
  survey.changes.removed = removedFor.size
  const lost = lostWords(await conversationOf(original), conversation)
  // So a reworded row's old line can be exported from the backup too.
  for (const { origin } of lost) removedFor.set(origin, REPACK)
  return { survey, removedFor, declarations: [...moved, ...lost] }
}

const placedIn = (finding: Finding, matches: Match[]): Finding => ({
  ...finding,
  places: finding.places.map(({ row = -1, seq, path }) => {
    const { origin } = matches[row] ?? ADDED
    return { row: origin === INVENTED ? undefined : origin, seq, path }
  }),
})

/** The plan that puts an edited file, with its faults mended, in the place of the log at `path`. */
export async function planImport(
  path: string,
  surroundings: Surroundings,
  options: PlanOptions,
  transform: RepackReport['transform'],
): Promise<Plan> {
  const file = await openStored(path)
  const stored = { ...(await openSource(file, surroundings)), options }
  const original = await readOriginal(stored.log)
  const edited = await readEdited(transform.file, surroundings, original)
  if (edited.digest !== transform.digest) throw new WorkbenchError('repack-changed', { path: transform.file })
  const refusal = importRefusal(edited, stored.log.header)
  if (refusal) throw new WorkbenchError(refusal.code, refusal.params)

  const source = { ...edited.source, options }
  const mended = await settle(source)
  // Staging proves the result against the original; this proves it against the file.
  prove(await conversationOf(source.log), await conversationOf(mended.result), mended.declarations)
  const [, ownPlan] = await summarise(mended, source)

  const matches = matchRows(original.prints, edited.prints)
  const result = asEditsOf(original.prints, mended.result, matches)
  const changed = await differences(stored.log, original.prints.length, result)
  const losesWords = changed.declarations.some(({ difference }) => difference === 'set-aside')
  const risk = higherRisk(ownPlan.risk, losesWords ? 'high' : 'medium')
  const findings = mended.findings.map((each) => (each.id === REPACK ? { ...each, risk } : placedIn(each, matches)))
  const same =
    !Object.values(changed.survey.changes).some(Boolean) &&
    isDeepStrictEqual(result.header, file.head.value) &&
    stored.fileFaults().length === 0
  const repairs = same ? new Set<string>() : mended.repairs

  const [diagnosis, summary] = await summarise({ ...mended, ...changed, findings, repairs, result }, stored)
  const { declarations, removedFor } = changed
  return { diagnosis, summary, file, source: stored.log, result, declarations, removedFor, surroundings, options }
}
