import { spawn, type ChildProcess } from 'node:child_process'
import { tmpdir } from 'node:os'
import { WorkbenchError } from '#shared/failures/index.ts'
import { workerFile } from '../worker/start.ts'
import type { Answer, Candidate, Question, Questions } from './protocol.ts'

/** DSH's codec holds a whole session in memory. */
const HEAP_LIMIT_MB = 4096

const IDLE_MS = 10_000

/** One process for each install and thread, kept a while for the next question. It ends when this thread does. */
const idle = new Map<string, { child: ChildProcess; timer: NodeJS.Timeout }>()

function start({ manifest, executable }: Candidate): ChildProcess {
  const program = process.versions.electron ? process.execPath : (executable ?? process.execPath)
  const child = spawn(program, [`--max-old-space-size=${HEAP_LIMIT_MB}`, workerFile('referee'), manifest], {
    cwd: tmpdir(),
    // It is given none of the user's keys, proxies or Node options.
    env: {
      ELECTRON_RUN_AS_NODE: '1',
      SystemRoot: process.env.SystemRoot,
      LD_LIBRARY_PATH: process.env.LD_LIBRARY_PATH,
    },
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    windowsHide: true,
  })
  child.unref()
  child.channel?.unref()
  return child
}

function take(install: Candidate): ChildProcess {
  const kept = idle.get(install.manifest)
  idle.delete(install.manifest)
  clearTimeout(kept?.timer)
  return kept?.child.connected && !kept.child.killed ? kept.child : start(install)
}

/** Asks an installed DSH one question at a time. Throws if it gives no answer within the limit. */
export async function ask<Name extends keyof Questions>(
  install: Candidate,
  name: Name,
  input: Parameters<Questions[Name]>[0],
  seconds: number,
): Promise<Awaited<ReturnType<Questions[Name]>>> {
  const child = take(install)
  const { promise, resolve } = Promise.withResolvers<Answer | 'late'>()
  const onExit = (code: number | null, signal: string | null): void => resolve({ error: signal ?? `exit code ${code}` })
  const onError = (error: Error): void => resolve({ error: error.message })
  const timer = setTimeout(resolve, seconds * 1000, 'late')
  child.on('message', resolve).on('exit', onExit).on('error', onError)
  if (child.connected) child.send({ name, input } satisfies Question)

  const answer = await promise
  clearTimeout(timer)
  if (answer !== 'late' && 'output' in answer) {
    child.off('message', resolve).off('exit', onExit).off('error', onError)
    idle.set(install.manifest, { child, timer: setTimeout(() => child.kill(), IDLE_MS).unref() })
    return answer.output as Awaited<ReturnType<Questions[Name]>>
  }
  child.kill('SIGKILL')
  throw answer === 'late'
    ? new WorkbenchError('referee-late', { path: install.path, seconds })
    : new WorkbenchError('referee-failed', { path: install.path, cause: answer.error })
}
