// Writes one input. It has a process of its own, because a child's peak memory starts from its parent's.
import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Input } from './index.ts'
import { emptyTally, writeLog } from './log.ts'
import { RECIPES, type InputName } from './recipes.ts'

const [name, folder] = process.argv.slice(2) as [InputName, string]
const input: Input = { root: join(folder, 'sessions'), logs: [], ...emptyTally() }
rmSync(folder, { recursive: true, force: true })
for (const recipe of RECIPES[name]) input.logs.push(await writeLog(input.root, recipe, input))
writeFileSync(join(folder, 'input.json'), JSON.stringify(input))
