import type { JsonPath } from '#shared/json.ts'
import type { TreeNode, TreePage } from '#shared/views.ts'
import { parseLine } from '../log/json-text.ts'
import type { IndexedLog } from './indexed-log.ts'
import { kindOfSpan, membersOf, rootSpan, type Span } from './json-spans.ts'

const SHOWN_BYTES = 6000
const PREVIEW_BYTES = 200
/** A tree with more open nodes ends in an ellipsis; the decoded bytes show the rest. */
const MAX_NODES = 300_000
/** Long lists of stream fragments, which would bury the fields after them. */
const CLOSED_KEYS = new Set<unknown>(['stream', 'dt', 'texts', 'args', 'tools', 'sourceEventSeqs', 'shadowedSeqs'])
const OPEN_DEPTH = 5

interface Node extends Span {
  parent?: Node
  open?: boolean
}

export interface TreeRequest {
  row: number
  reveal?: number
  toggled: number[]
}

const pathOf = ({ parent, key }: Node): JsonPath => (parent ? [...pathOf(parent), key!] : [])

function stringAt(line: Buffer, { start, end }: Span): string {
  if (end - start <= SHOWN_BYTES) return JSON.parse(line.toString('utf8', start, end)) as string
  // The cut may fall inside an escape, so it moves back until the text parses.
  for (let cut = start + SHOWN_BYTES; ; cut--) {
    const text = parseLine(`${line.toString('utf8', start, cut)}"`)
    if (typeof text === 'string') return `${text.replace(/[\uFFFD\p{Cs}]$/u, '')}…`
  }
}

function textAt(line: Buffer, node: Node): string {
  const { start, end } = node
  if (kindOfSpan(line, node) === 'string') return stringAt(line, node)
  return line.toString('utf8', start, Math.min(end, start + PREVIEW_BYTES)).replace(/\uFFFD$/, '')
}

/** One row as the flat list of the nodes that are in view. */
export function treeOf(
  log: IndexedLog,
  { row, reveal, toggled }: TreeRequest,
): (from: number, count: number) => TreePage {
  const line = log.line(row)
  const decoded = log.rangeOf(row)
  const [base] = decoded
  if (log.rows.typeOf(row) === '' && log.value(row) === undefined) {
    const whole: TreeNode = { path: [], kind: 'string', text: line.toString('utf8', 0, SHOWN_BYTES), decoded }
    return (from) => ({ total: 1, revealed: 0, items: [whole].slice(from) })
  }

  const flips = Map.groupBy(toggled, (offset) => offset - base)
  const wanted = (reveal ?? -1) - base
  const nodes: Node[] = []
  let revealed = 0

  function visit(node: Node, depth: number): void {
    const holdsWanted = wanted >= node.from && wanted < node.end
    if (holdsWanted) revealed = nodes.length
    nodes.push(node)
    const members = membersOf(line, node)
    const first = members.next()
    if (first.done) return
    const usual = (holdsWanted && wanted > node.from) || (depth < OPEN_DEPTH && !CLOSED_KEYS.has(node.key))
    node.open = usual !== ((flips.get(node.from)?.length ?? 0) % 2 === 1)
    for (let next: IteratorResult<Span> = first; node.open && !next.done; next = members.next()) {
      if (nodes.length > MAX_NODES) return
      visit({ ...next.value, parent: node }, depth + 1)
    }
  }
  visit(rootSpan(line), 0)

  const describe = (node: Node): TreeNode => ({
    path: pathOf(node),
    kind: kindOfSpan(line, node),
    text: node === nodes[MAX_NODES] ? '…' : textAt(line, node),
    open: node.open,
    decoded: [base + node.from, base + node.end],
  })
  return (from, count) => ({ total: nodes.length, revealed, items: nodes.slice(from, from + count).map(describe) })
}
