import { McpServer, type CallToolResult } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { finished } from 'node:stream/promises'
import { WorkbenchError, toFailure } from '#shared/failures/index.ts'
import manifest from '../../package.json' with { type: 'json' }
import { Redactor } from '../export/redact.ts'
import { explained } from './briefs.ts'
import { diagnose, health, inspect, storeOverview } from './reading.ts'
import { repair } from './repair.ts'
import type { Store } from './tool.ts'

const TOOLS = [storeOverview, diagnose, inspect, repair, health]

/** The only way out: answers and errors alike go to a model provider. */
const redacted = (value: object, isError: boolean): CallToolResult => ({
  content: [{ type: 'text', text: JSON.stringify(new Redactor().value(value)) }],
  isError,
})

async function answer(store: Store, name: string, input: unknown): Promise<CallToolResult> {
  try {
    const tool = TOOLS.find(({ listed }) => listed.name === name)
    if (!tool) throw new WorkbenchError('mcp-bad-input', { cause: `there is no tool ${name}` })
    return redacted(await tool.call(store, input), false)
  } catch (error) {
    const failure = toFailure(error)
    return redacted({ error: failure.code, message: explained(failure) }, true)
  }
}

/** Serves until the client closes its end. Calls run in turn, since each opens the store anew. */
export async function serve(store: Store): Promise<void> {
  let last: Promise<unknown> = Promise.resolve()
  const connection = serveStdio(() => {
    const mcp = new McpServer({ name: manifest.name, version: manifest.version })
    // With `registerTool` the SDK would answer bad input itself, past the redactor.
    mcp.server.registerCapabilities({ tools: {} })
    mcp.server.setRequestHandler('tools/list', () => ({ tools: TOOLS.map(({ listed }) => listed) }))
    mcp.server.setRequestHandler('tools/call', ({ params }) => {
      const answered = last.then(() => answer(store, params.name, params.arguments))
      last = answered
      return answered
    })
    return mcp
  })
  await finished(process.stdin, { writable: false })
  await last
  await connection.close()
}
