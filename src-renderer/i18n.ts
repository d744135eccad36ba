import { createI18n } from 'vue-i18n'
import type { FindingText } from '#shared/catalogue/entry.ts'
import { catalogue } from '#shared/catalogue/index.ts'
import { describeFailure, type Failure } from '#shared/failures/index.ts'
import type { Finding } from '#shared/findings.ts'
import { fill, LANGUAGES, type Language, type Params, type Translated } from '#shared/language.ts'
import { inSizeUnit } from '#shared/text.ts'

interface Messages {
  [key: string]: string | Messages
}

const files = import.meta.glob<Translated<Messages>>('./*/texts.ts', { eager: true, import: 'default' })

const messagesIn = (language: Language): Messages =>
  Object.fromEntries(Object.entries(files).map(([path, texts]) => [path.split('/')[1]!, texts[language]]))

export const i18n = createI18n({
  legacy: false,
  locale: 'en',
  messages: Object.fromEntries(LANGUAGES.map((language) => [language, messagesIn(language)])),
})

export const language = (): Language => i18n.global.locale.value as Language

/** The text `folder.key`. A numeric `count` picks the plural form and is written with digit groups. */
export function t(key: string, params: Params = {}): string {
  const { count } = params
  return typeof count === 'number'
    ? i18n.global.t(key, { ...params, count: formatCount(count) }, count)
    : i18n.global.t(key, params)
}

export const failureText = (failure: Failure): string => describeFailure(failure, language())

/** The catalogue's words for a finding. `detail` is there only when the finding fills all its slots. */
export function findingText({ code, params }: Pick<Finding, 'code' | 'params'>): FindingText {
  const text = catalogue[code][language()]
  const slots = [...(text.detail ?? '').matchAll(/\{(\w+)\}/g)]
  const filled = text.detail && slots.every(([, name]) => name! in params)
  return { ...text, detail: filled ? fill(text.detail!, params) : undefined }
}

/** Intl formatters are costly to make, and lists format thousands of values. */
function perLanguage<Formatter>(make: (language: Language) => Formatter): () => Formatter {
  const made: Partial<Translated<Formatter>> = {}
  return () => (made[language()] ??= make(language()))
}

const numbers = perLanguage((locale) => new Intl.NumberFormat(locale, { maximumFractionDigits: 1 }))
const times = perLanguage((locale) => new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeStyle: 'short' }))
const days = perLanguage((locale) => new Intl.DateTimeFormat(locale, { dateStyle: 'medium' }))
const lists = perLanguage((locale) => new Intl.ListFormat(locale, { style: 'narrow' }))

/** Spares the first list the making of its formatters. */
export const prepareFormatters = (): void => [numbers, times, days].forEach((formatter) => formatter())

export const formatCount = (count: number): string => numbers().format(count)

export function formatSize(bytes: number): string {
  const [amount, unit] = inSizeUnit(bytes)
  return `${formatCount(amount)} ${unit}`
}

/** A damaged log can hold a time that no date has. */
const formatDate = (formatter: Intl.DateTimeFormat, time: number): string =>
  Number.isNaN(new Date(time).getTime()) ? String(time) : formatter.format(time)

export const formatTime = (time: number): string => formatDate(times(), time)
export const formatDay = (time: number): string => formatDate(days(), time)
export const formatList = (items: string[]): string => lists().format(items)
