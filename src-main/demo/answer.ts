import type { JsonObject } from '#shared/json.ts'
import type { Random } from './random.ts'

export type Block =
  { type: 'text' | 'reasoning'; text: string } | { type: 'tool-call'; id: string; name: string; arguments: string }

/** Cuts text into pieces the size of tokens, never inside a character. */
const tokenize = (text: string): string[] => text.match(/\s*(?:[\w']{1,6}|[^\s\w]{1,2})|\s+/gu) ?? [text]

/** The stream records in which a model delivers these blocks. `tick` advances the clock and returns the time. */
export function streamOf(
  blocks: Block[],
  usage: JsonObject,
  random: Random,
  tick: (ms: number) => number,
): JsonObject[] {
  const single = (chunk: JsonObject): JsonObject => ({ type: 'chunk', time: tick(1), chunk })
  const records = blocks.flatMap((block, index) => {
    const start = single({ type: 'block-start', index, blockType: block.type })
    const pieces = tokenize(block.type === 'tool-call' ? block.arguments : block.text)
    const dt = pieces.slice(1).map(() => random.between(0, 40))
    const timing = { time0: tick(1), index, dt }
    tick(dt.reduce((sum, gap) => sum + gap, 0))
    const run =
      block.type === 'tool-call'
        ? { type: 'tool-call-chunks', ...timing, id: block.id, name: block.name, args: pieces }
        : { type: `${block.type}-chunks`, ...timing, texts: pieces }
    return [start, run, single({ type: 'block-end', index, block: { ...block } })]
  })
  const kind = blocks.some((block) => block.type === 'tool-call') ? 'tool-calls' : 'stop'
  return [...records, single({ type: 'usage', usage: { ...usage } }), single({ type: 'finish', reason: { kind } })]
}

/** The row in which v0 and v1 keep a stream record. */
export function chunkRow(record: JsonObject, seq: number, step: JsonObject): JsonObject {
  const { type, time, time0, ...data } = record
  return type === 'chunk'
    ? { type: 'assistant/chunk', seq, time, data: { ...step, ...data } }
    : { type, seq0: seq, time0, data: { ...step, ...data } }
}
