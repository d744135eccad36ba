import type { Failure } from '#shared/failures/index.ts'
import { failureText, t } from '../i18n.ts'

/** For a reason shown above a `QuitGuide`. The shared text of a held session has a short guide of its own. */
export const refusalText = (reason: Failure): string =>
  reason.code === 'session-busy' ? t('wizard.quit.busy') : failureText(reason)
