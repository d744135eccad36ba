export const LANGUAGES = ['zh-CN', 'en'] as const
export type Language = (typeof LANGUAGES)[number]
export type Translated<Text = string> = Record<Language, Text>
export type Params = Record<string, string | number>

export const languageOf = (locale: string): Language => (/^zh/i.test(locale) ? 'zh-CN' : 'en')

/** Fills the `{name}` slots of a text. */
export const fill = (text: string, params: Params): string =>
  text.replace(/\{(\w+)\}/g, (slot, name: string) => String(params[name] ?? slot))
