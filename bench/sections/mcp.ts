import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import assert from 'node:assert/strict'
import { basename, dirname } from 'node:path'
import { input, Scratch } from '../inputs/index.ts'
import { CLI, timed } from '../measure.ts'
import { row, table, time } from '../report.ts'

const TOOLS = ['session_store_overview', 'session_diagnose', 'session_inspect', 'session_health', 'session_repair']

/** One server for each input. Each tool is called twice, in this order. */
export async function measure(): Promise<void> {
  table('Input', 'Start', ...TOOLS.map((tool) => `\`${tool}\``))
  for (const name of ['small', 'patch-1', 'store-500'] as const) {
    using scratch = new Scratch()
    const { root, logs } = input(name)
    const client = new Client({ name: 'bench', version: '1' })
    const args = [CLI, 'mcp', '--root', root, '--no-referee']
    const server = new StdioClientTransport({
      command: process.execPath,
      args,
      env: { DSH_WORKBENCH_DATA: scratch.path },
    })
    const cells = [time(await timed(() => client.connect(server)))]
    for (const tool of TOOLS) {
      const request = { name: tool, arguments: tool === TOOLS[0] ? {} : { id: basename(dirname(logs[0]!)) } }
      const call = async (): Promise<void> => {
        const { isError, content } = await client.callTool(request)
        assert(!isError, JSON.stringify(content))
      }
      cells.push(`${time(await timed(call))}, then ${time(await timed(call))}`)
    }
    await client.close()
    row(name, ...cells)
  }
}
