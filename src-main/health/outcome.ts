import { asObject, isObject, isText, type Json, type JsonObject } from '#shared/json.ts'
import { clip } from '#shared/text.ts'
import { messageIn } from '../view/message.ts'

type Outcome = { kind: 'success' | 'cancel' } | { kind: 'failure'; failureClass: string }

const SHELLS = new Set(['bash', 'pwsh', 'shell', 'terminal', 'bash_persistent'])
const TARGET_KEYS = ['file_path', 'path', 'url', 'pattern', 'command']
export const MAX_TARGET = 120

/** The closing results that DSH makes up after an interruption are no failure of the tool either. */
const CANCELLED = /abort|cancel|TOOL_NOT_STARTED|TOOL_OUTCOME_UNKNOWN/i
const CLASSES: [RegExp, string][] = [
  [/timeout/i, 'timeout'],
  [/hostname|url/i, 'url-hostname'],
  [/ENOENT|NOT_FOUND/i, 'fs-missing'],
  [/EACCES|EPERM|permission/i, 'fs-denied'],
]

const failure = (failureClass: string): Outcome => ({ kind: 'failure', failureClass })

function outcomeOfError({ code, name }: JsonObject): Outcome {
  const labels = [code, name].filter(isText)
  const both = labels.join(' ')
  if (CANCELLED.test(both)) return { kind: 'cancel' }
  const known = CLASSES.find(([pattern]) => pattern.test(both))
  return failure(known?.[1] ?? `error:${(labels[0] ?? 'unknown').toLowerCase().slice(0, 24)}`)
}

/** Judged by recorded status alone: words such as "error" in ordinary output never count. */
export function outcomeOf(result: JsonObject, tool: string): Outcome {
  const { error } = asObject(result.data)
  if (isObject(error)) return outcomeOfError(error)
  const { blocks, isError } = messageIn(result, 0, 0)
  const ending = SHELLS.has(tool) ? (blocks.at(-1)?.text.trimEnd().slice(-32) ?? '') : ''
  const exitCode = Number(/\[exit code: (-?\d+)\]$/.exec(ending)?.[1] ?? 0)
  if (exitCode !== 0) return failure(`exit-${exitCode}`)
  return isError ? failure('error:unknown') : { kind: 'success' }
}

export const shorten = (text: string): string => clip(text, MAX_TARGET)

/** The file, address or command that a call's arguments name. */
export function targetsOf(callArguments: Json | undefined): string[] {
  try {
    const input = asObject(JSON.parse(callArguments as string))
    return TARGET_KEYS.map((key) => input[key])
      .filter(isText)
      .slice(0, 1)
      .map(shorten)
  } catch {
    // Arguments are raw model output and need not be JSON.
    return []
  }
}
