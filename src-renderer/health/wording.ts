import { alertText, HEALTH_TEXTS, type Alert, type Health } from '#shared/health.ts'
import { fill, type Params, type Translated } from '#shared/language.ts'
import { language } from '../i18n.ts'

/** For the texts that the window shares with the command. */
export const say = (text: Translated, params: Params = {}): string => fill(text[language()], params)

export const alertTitle = (alert: Alert, now: number): string => say(...alertText(alert, now))

export const faultTitle = ({ opens }: Health): string => say(opens ? HEALTH_TEXTS.faulty : HEALTH_TEXTS.refused)
