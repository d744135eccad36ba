// The floor: one thread decodes every log under a root and parses each row. It prints the number of rows.
import { globSync } from 'node:fs'
import { join } from 'node:path'
import { FileBytes } from '../../src-main/log/bytes.ts'
import { scanFile } from '../../src-main/log/scanner.ts'

const root = process.argv[2]!
let rows = 0
for (const name of globSync('*/*/*.zstd', { cwd: root })) {
  using bytes = new FileBytes(join(root, name))
  let rest = Buffer.alloc(0)
  for await (const piece of scanFile({ identity: bytes.identity, framed: true, memory: new Map() })) {
    const text = Buffer.concat([rest, piece.text])
    let start = 0
    for (let end = text.indexOf(10); end >= 0; start = end + 1, end = text.indexOf(10, start), rows++) {
      JSON.parse(text.toString('utf8', start, end))
    }
    rest = text.subarray(start)
  }
  // The header is no row.
  rows--
}
console.log(rows)
