import { asArray, asObject, isObject, isText, type Json, type JsonObject } from '#shared/json.ts'
import { messageOf } from '../../log/events.ts'
import { expandSources } from '../../log/references.ts'
import { blocksOf } from '../common/call-copies.ts'
import { shortName } from '../common/values.ts'
import { evidenceOf } from '../common/evidence.ts'
import { thirdPartyOf } from '../common/producers.ts'
import type { Event, RowRef, Rule, RuleFactory } from '../rule.ts'
import { SurfaceFaults } from './on-surface.ts'

/** One or two calls to a missing tool are a slip that the model corrects. */
const LOOP_CALLS = 3
/** Of replacements by one plugin, so many that take in one of its earlier ones are a cluster. */
const REFOLDS = 3
const REPEATED_CHARACTERS = 4000
const LEAKED_MARKUP = /<[|｜]+\s*(DSML|tool[▁_ ]calls?[▁_ ]begin)|^<(tool_call|function_calls)>/m

/** A tool that is safe to rename dead calls to: one that needs no arguments. */
function standIn(tools: JsonObject[]): Json | undefined {
  const needs = ({ parameters }: JsonObject): number => asArray(asObject(parameters).required).length
  const takes = ({ parameters }: JsonObject): number => Object.keys(asObject(asObject(parameters).properties)).length
  return tools.toSorted((a, b) => needs(a) - needs(b) || takes(a) - takes(b))[0]?.name
}

/** The model imitates its own history, and so keeps calling a tool that is gone. */
export const deadToolLoop: RuleFactory = (check): Rule | undefined => {
  const names = new Map<Json | undefined, Json | undefined>()
  const failures: { tool: string; row: RowRef }[] = []
  return {
    types: ['tool/call', 'tool/result'],
    fold({ type, data, value, ref }): void {
      if (type === 'tool/call') {
        names.set(data.callId, data.name)
        return
      }
      const { callId } = asObject(messageOf(value).source)
      const tool = names.get(callId)
      names.delete(callId)
      if (isText(tool) && asObject(data.error).code === 'UNKNOWN_TOOL') failures.push({ tool, row: ref })
    },
    finish(): void {
      const tools = asArray(evidenceOf(check).request?.tools).map(asObject)
      const visible = new Set(failures.length > 0 ? check.state.surface : [])
      const shown = failures.filter(({ row }) => visible.has(row.seq))
      const suggestion = standIn(tools)
      for (const [tool, calls] of Map.groupBy(shown, (failure) => failure.tool)) {
        if (calls.length < LOOP_CALLS || tools.some(({ name }) => name === tool)) continue
        const params = { tool, calls: calls.length, ...(isText(suggestion) && { suggestion }) }
        for (const { row } of calls) check.report({ code: 'dead-tool-loop', cause: shortName(tool), params }, row)
      }
    },
  }
}

/** Whether a text ends in a long run of one repeated passage. */
function endsInLoop(text: string): boolean {
  if (text.length < REPEATED_CHARACTERS) return false
  const probe = text.slice(-64)
  const tail = text.slice(-REPEATED_CHARACTERS)
  const period = tail.length - probe.length - tail.lastIndexOf(probe, tail.length - probe.length - 1)
  return period * 4 <= tail.length && tail.slice(period) === tail.slice(0, -period)
}

function degenerationOf(event: Event): string | undefined {
  const blocks = blocksOf(event)
  if (blocks.some(({ text }) => isText(text) && endsInLoop(text))) return 'repetition'
  if (blocks.some(({ type }) => type === 'tool-call')) return undefined
  if (blocks.some(({ type, text }) => type === 'text' && isText(text) && LEAKED_MARKUP.test(text))) return 'markup'
  const unanswered = blocks.length > 0 && blocks.every(({ type }) => type === 'reasoning')
  return unanswered && event.data.interrupted !== true ? 'no-answer' : undefined
}

export const degenerateOutput: RuleFactory = (check): Rule | undefined => {
  const faults = new SurfaceFaults(check)
  return {
    types: ['assistant/message'],
    fold(event): void {
      const cause = degenerationOf(event)
      if (cause) faults.note(event, { code: 'degenerate-output', cause, path: ['data', 'message', 'content'] })
    },
    finish: () => faults.report(),
  }
}

/** A turn that took a person's message and ended without showing it to the model. A live turn looks so for a moment. */
export const turnWithoutWork: RuleFactory = (check): Rule => ({
  types: ['turn/end'],
  inspect({ data }): void {
    const { kind } = asObject(data.reason)
    if (kind === 'aborted' || kind === 'blocked' || evidenceOf(check).personSpoke) return
    for (const { message, row, path } of evidenceOf(check).inbox.claimed) {
      if (asObject(message.source).kind === 'user') check.report({ code: 'turn-without-work', path }, row)
    }
  },
})

/** A few scattered replacements are normal. A plugin that folds its own folds again and again is still at work. */
export const foldingPlugin: RuleFactory = (check): Rule | undefined => {
  const folders = new Map<number, string>()
  const refolds: { plugin: string; row: RowRef }[] = []
  return {
    types: ['user/message'],
    fold({ value, data, ref }): void {
      const plugin = isObject(value.surfaceOp) ? thirdPartyOf(data.source) : undefined
      if (plugin === undefined) return
      if (expandSources(value.sourceEventSeqs).some((seq) => folders.get(seq) === plugin))
        refolds.push({ plugin, row: ref })
      folders.set(ref.seq, plugin)
    },
    finish(): void {
      for (const [plugin, rows] of Map.groupBy(refolds, (refold) => refold.plugin)) {
        for (const { row } of rows.length >= REFOLDS ? rows : []) {
          check.report({ code: 'folding-plugin-active', cause: plugin, culprit: plugin, params: { plugin } }, row)
        }
      }
    },
  }
}
