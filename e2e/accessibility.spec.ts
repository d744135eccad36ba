import { expect, test } from './app.ts'
import { seriousViolations } from './inspect.ts'
import { tour } from './tour.ts'

for (const [theme, language] of [
  ['light', 'en'],
  ['dark', 'zh-CN'],
] as const) {
  test(`no screen has a serious violation (${theme}, ${language})`, async ({ launch }) => {
    test.slow()
    const { page } = await launch({ theme, language })
    const serious: string[] = []
    await tour(page, language, async (screen) => {
      for (const violation of await seriousViolations(page)) serious.push(`${screen}: ${violation}`)
    })
    expect(serious).toEqual([])
  })
}
