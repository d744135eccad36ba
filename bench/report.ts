import type { Run } from './measure.ts'

export const time = (ms: number): string =>
  ms < 995 ? `${ms.toFixed(ms < 10 ? 1 : 0)} ms` : `${(ms / 1000).toFixed(2)} s`
export const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB`
export const times = (ratio: number): string => `${ratio.toFixed(ratio < 1 ? 2 : 1)}x`
export const cost = ({ ms, memory }: Run): string => `${time(ms)}, ${megabytes(memory)}`
export const count = (number: number): string => number.toLocaleString('en')

export const row = (...cells: string[]): void => console.log(`| ${cells.join(' | ')} |`)

/** Starts a Markdown table. */
export function table(...headings: string[]): void {
  console.log()
  row(...headings)
  row(...headings.map(() => '---'))
}

export const goalTable = (): void => table('Work', 'Measured', 'Result', 'Goal', 'Met')

export const goal = (work: string, measured: string, result: string, wanted: string, met: boolean): void =>
  row(work, measured, result, wanted, met ? 'yes' : 'no')

/** A goal that one time is at most so many times another. */
export const atMost = (work: string, ms: number, baseMs: number, limit: number): void =>
  goal(work, `${time(ms)} against ${time(baseMs)}`, times(ms / baseMs), `≤ ${limit}x`, ms <= limit * baseMs)

export const underMemory = (work: string, run: Run, limit: number): void =>
  goal(work, time(run.ms), megabytes(run.memory), `< ${megabytes(limit)}`, run.memory < limit)
