import type { Random } from '../../src-main/demo/random.ts'
import { inventTurn, type TurnScript } from '../../src-main/demo/script.ts'

const VOCABULARY = 200
const LETTERS = 'eeetttaaooinsrhd'
const FIRST_HANZI = 0x4e00

/** Words of both languages, drawn with the skew of natural text so that they compress like it. */
class Prose {
  readonly #random: Random
  readonly #english: string[]
  readonly #chinese: string[]

  constructor(random: Random) {
    const word = (length: number, character: () => string): string => Array.from({ length }, character).join('')
    const letter = (): string => LETTERS.charAt(random.between(0, LETTERS.length - 1))
    const hanzi = (): string => String.fromCharCode(FIRST_HANZI + this.#rank())
    this.#random = random
    this.#english = Array.from({ length: VOCABULARY }, () => ` ${word(random.between(2, 5), letter)}`)
    this.#chinese = Array.from({ length: VOCABULARY }, () => word(2, hanzi))
  }

  /** About this many tokens, give or take a half. */
  text(tokens: number, chinese: boolean): string {
    const length = this.#random.between(tokens / 2, tokens * 1.5)
    const word = (): string =>
      (chinese && this.#random.between(0, 5) > 0 ? this.#chinese : this.#english)[this.#rank()]!
    return Array.from({ length }, (_, at) => word() + (at % 24 === 23 ? '.\n' : '')).join('')
  }

  #rank(): number {
    return Math.floor(VOCABULARY ** (this.#random.between(0, 9999) / 10_000)) - 1
  }
}

/** The demo's turns, with as much reasoning and tool output as real ones have. Every other one is in Chinese. */
export function inventConversation(random: Random, turns: number): TurnScript[] {
  const prose = new Prose(random)
  return Array.from({ length: turns }, (_, at) => {
    const chinese = at % 2 === 1
    const turn = inventTurn(random, chinese ? 'zh-CN' : 'en', random.between(40, 300))
    for (const step of turn.steps) {
      step.reasoning = prose.text(490, chinese)
      step.text &&= step.text + prose.text(120, chinese)
      for (const call of step.calls ?? []) call.output += prose.text(40, false)
    }
    return turn
  })
}
