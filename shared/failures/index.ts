import { fill, type Language, type Params, type Translated } from '../language.ts'
import { desktop } from './desktop.ts'
import { log } from './log.ts'
import { repair } from './repair.ts'
import { store } from './store.ts'
import { tools } from './tools.ts'
import { view } from './view.ts'
import { workbench } from './workbench.ts'

const unexpected: Translated = {
  en: 'Something unexpected went wrong: {cause}',
  'zh-CN': '发生了意外错误：{cause}',
}

const failureTexts = { ...desktop, ...log, ...repair, ...store, ...tools, ...view, ...workbench, unexpected }

export type FailureCode = keyof typeof failureTexts

/** Why some work could not be done, as plain data that crosses threads and IPC and is translated on display. */
export interface Failure {
  code: FailureCode
  params: Params
}

export const describeFailure = ({ code, params }: Failure, language: Language): string =>
  fill(failureTexts[code][language], params)

export class WorkbenchError extends Error {
  readonly failure: Failure

  constructor(code: FailureCode, params: Params = {}) {
    super(describeFailure({ code, params }, 'en'))
    this.failure = { code, params }
  }
}

export const toFailure = (error: unknown): Failure =>
  error instanceof WorkbenchError
    ? error.failure
    : { code: 'unexpected', params: { cause: error instanceof Error ? error.message : String(error) } }
