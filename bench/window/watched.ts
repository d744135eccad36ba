import assert from 'node:assert/strict'
import { rmSync } from 'node:fs'
import type { Locator } from '@playwright/test'
import { launchApp, makeFolders, type RunningApp } from '../../e2e/launch.ts'
import { timed } from '../measure.ts'
import { megabytes, row, time } from '../report.ts'

const PATIENCE_MS = 600_000
const SCROLL_FRAMES = 120

declare global {
  /** The longest time since it was last reset that the process did not get back to its timers. */
  var longestStall: number
  /** In the page, the longest task since then. Chromium reports only those over 50 ms. */
  var longestTask: number
}

/** Runs in the main process and in the page. */
function watchStalls(): void {
  let last = performance.now()
  globalThis.longestStall = 0
  setInterval(() => {
    longestStall = Math.max(longestStall, performance.now() - last)
    last = performance.now()
  }, 1)
}

function takeStall(): number {
  const longest = longestStall
  longestStall = 0
  return longest
}

function watchTasks(): void {
  globalThis.longestTask = 0
  new PerformanceObserver((tasks) => {
    longestTask = Math.max(longestTask, ...tasks.getEntries().map(({ duration }) => duration))
  }).observe({ type: 'longtask' })
}

const blockTheWindow = (): Promise<void> =>
  new Promise((resolve) => {
    setTimeout(() => {
      for (const end = performance.now() + 60; performance.now() < end;);
      setTimeout(resolve)
    })
  })

async function takeTask(): Promise<number> {
  await new Promise(requestAnimationFrame)
  const longest = longestTask
  longestTask = 0
  return longest
}

export const STEP_HEADINGS = [
  'Step',
  'Time',
  'Main stall',
  'Renderer stall',
  'Renderer task over 50 ms',
  'Renderer heap',
  'Main peak so far',
]

export type Step = (name: string, work: () => Promise<unknown>) => Promise<void>

/** Starts the app with nothing open. Each step prints a row; a crash or an error of the page fails the run. */
export async function inWatchedApp(
  use: (app: RunningApp, step: Step, scratch: string) => Promise<void>,
): Promise<void> {
  const folders = makeFolders()
  const running = await launchApp(folders)
  const { app, page, pageErrors } = running
  const devtools = await page.context().newCDPSession(page)
  const stalls = (): Promise<number[]> => Promise.all([app.evaluate(takeStall), page.evaluate(takeStall)])
  const step: Step = async (name, work) => {
    await Promise.all([stalls(), page.evaluate(takeTask)])
    const ms = await timed(work)
    const [longest, task] = await Promise.all([stalls(), page.evaluate(takeTask)])
    const { usedSize } = await devtools.send('Runtime.getHeapUsage')
    const peak = await app.evaluate(() => process.resourceUsage().maxRSS * 1024)
    row(name, time(ms), ...longest.map(time), task ? time(task) : 'none', megabytes(usedSize), megabytes(peak))
  }
  try {
    page.setDefaultTimeout(PATIENCE_MS)
    await page.locator('input').first().waitFor()
    await Promise.all([app.evaluate(watchStalls), page.evaluate(watchStalls), page.evaluate(watchTasks)])
    // A watch that saw nothing would pass every step.
    await page.evaluate(blockTheWindow)
    assert((await page.evaluate(takeTask)) > 50)
    await use(running, step, folders.scratch)
    assert.deepEqual(pageErrors, [])
  } finally {
    await app.close()
    rmSync(folders.scratch, { recursive: true })
  }
}

/** From top to bottom, with a jump in every frame, as when the scrollbar is dragged. */
export const scrollThrough = (scroller: Locator): Promise<void> =>
  scroller.evaluate(async (element, frames) => {
    for (let frame = 1; frame <= frames; frame++) {
      element.scrollTo(0, (element.scrollHeight * frame) / frames)
      await new Promise(requestAnimationFrame)
    }
  }, SCROLL_FRAMES)
