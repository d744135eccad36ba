import { z } from 'zod'
import type { PlanOptions } from '../plans.ts'

/** One call of the window: main validates the input, and the output is only a type. */
export interface Route<Input, Output> {
  input: z.ZodType<Input>
  output?: Output
}

export const returns =
  <Output>() =>
  <Input>(input: z.ZodType<Input>): Route<Input, Output> => ({ input })

export type InputOf<R> = R extends Route<infer Input, unknown> ? Input : never
export type OutputOf<R> = R extends { output?: infer Output } ? Output : never
export type Handlers<Routes> = {
  [Name in keyof Routes]: (input: InputOf<Routes[Name]>) => Promise<OutputOf<Routes[Name]>>
}

export const nothing = z.void()
export const text = z.string().min(1)
export const count = z.int().nonnegative()

export const planOptions: z.ZodType<PlanOptions> = z.object({
  skip: z.array(text).optional(),
  accept: z.array(text).optional(),
  choices: z.record(text, text).optional(),
  transform: z
    .discriminatedUnion('kind', [
      z.object({ kind: z.literal('shrink') }),
      z.object({ kind: z.literal('rename-tool'), from: text, to: text }),
      z.object({ kind: z.literal('withdraw'), seq: count, row: count.optional() }),
      z.object({ kind: z.literal('replace-preset'), preset: text }),
      z.object({ kind: z.literal('legacy-reader') }),
      z.object({ kind: z.literal('rehome'), cwd: text }),
      z.object({ kind: z.literal('repack'), file: text, digest: text }),
      z.object({ kind: z.literal('copy'), id: text, keepLastTurns: count.positive().optional() }),
    ])
    .optional(),
})
