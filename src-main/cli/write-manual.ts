import { writeFileSync } from 'node:fs'
import { LANGUAGES } from '#shared/language.ts'
import { findingsManual, manualPage } from './manual.ts'

for (const language of LANGUAGES) writeFileSync(manualPage(language), findingsManual(language))
