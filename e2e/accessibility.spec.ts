import { AxeBuilder } from '@axe-core/playwright'
import { expect, test } from './app.ts'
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
      // Electron cannot open the blank page that axe otherwise works in.
      const { violations } = await new AxeBuilder({ page })
        .setLegacyMode()
        .options({ resultTypes: ['violations'] })
        .analyze()
      for (const { id, impact, nodes } of violations) {
        if (impact === 'serious' || impact === 'critical') serious.push(`${screen}: ${id} at ${nodes[0]!.html}`)
      }
    })
    expect(serious).toEqual([])
  })
}
