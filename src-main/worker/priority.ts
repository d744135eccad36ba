import { constants, getPriority, setPriority } from 'node:os'
import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads'

const BEHIND_WINDOW = 'behind-window'

/** Has every worker that starts from now on give way to the window when they want the same core. */
export const putWorkersBehindWindow = (): void => setEnvironmentData(BEHIND_WINDOW, true)

/** For a worker's start. Only on Linux is a priority one thread's; elsewhere it would slow the whole process. */
export function takePriority(): void {
  if (process.platform === 'linux' && getEnvironmentData(BEHIND_WINDOW)) {
    setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL))
  }
}
