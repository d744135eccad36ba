import en from './texts.en.ts'
import zh from './texts.zh-CN.ts'

export default { en, 'zh-CN': zh }
