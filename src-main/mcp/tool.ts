import type { Tool } from '@modelcontextprotocol/server'
import { z } from 'zod'
import type { Listing } from '#shared/contract/sessions.ts'
import { WorkbenchError } from '#shared/failures/index.ts'
import type { Receipt } from '#shared/plans.ts'
import type { SessionEntry } from '#shared/sessions.ts'
import type { Workbench } from '../workbench.ts'

/** The one store that the tools work on. Each call lists it anew, since DSH is running. */
export interface Store {
  workbench: Workbench
  list(): Promise<Listing>
  session(id: string): Promise<SessionEntry>
  /** The receipts of a session's last repair that still stands. */
  lastRepair(id: string): Promise<Receipt[]>
}

export interface AgentTool {
  listed: Tool
  /** What it answers is redacted by the server. */
  call(store: Store, input: unknown): Promise<object>
}

interface Definition<Shape extends z.ZodRawShape> {
  name: string
  description: string
  input: Shape
  writes?: true
  run(store: Store, input: z.output<z.ZodObject<Shape>>): Promise<object>
}

export const sessionId = z.string().describe('The session id, with or without "session-".')

/** DSH refuses a schema with any keyword outside its own few, so bounds are checked but not listed. */
function schemaForDsh(input: z.ZodObject): Tool['inputSchema'] {
  const { properties, required } = z.toJSONSchema(input, {
    io: 'input',
    override({ jsonSchema }) {
      delete jsonSchema.minimum
      delete jsonSchema.maximum
      delete jsonSchema.default
    },
  })
  return { type: 'object', properties, required, additionalProperties: false } as Tool['inputSchema']
}

export function defineTool<Shape extends z.ZodRawShape>(definition: Definition<Shape>): AgentTool {
  const { name, description, writes } = definition
  const schema = z.strictObject(definition.input)
  return {
    listed: {
      name,
      description,
      inputSchema: schemaForDsh(schema),
      annotations: { readOnlyHint: !writes, openWorldHint: false },
    },
    call(store, input): Promise<object> {
      const { data, error } = schema.safeParse(input ?? {})
      if (error) throw new WorkbenchError('mcp-bad-input', { cause: z.prettifyError(error) })
      return definition.run(store, data)
    },
  }
}
