import { asObject, isObject, isText, type Json, type JsonObject } from '#shared/json.ts'
import { fragmentsKey, isChunk, isPacked } from '../log/events.ts'
import { namesSecret } from './credentials.ts'
import { findSecrets } from './secrets.ts'

const PLACEHOLDER = 'REDACTED'
/** Most strings in a log are short and repeat: member names, types, roles. */
const REMEMBERED = { length: 32, count: 4096 }

/** The header member of a redacted JSONL export. DSH refuses a header that has it. */
export const REDACTED_MARK = 'redactedExport'

export const isRedactedExport = (header: Json | undefined): boolean => asObject(header)[REDACTED_MARK] === true

/** The member of a stream record or chunk row that holds one fragment of a streamed text, or a list of them. */
interface Streamed {
  /** Stands for the block that they belong to. */
  block: string
  holder: JsonObject
  key: string
}

function streamedIn(outer: JsonObject): Streamed | [] {
  const body = isChunk(outer.type) && isObject(outer.data) ? outer.data : outer
  const holder = isPacked(outer.type) ? body : asObject(body.chunk)
  const key = isPacked(outer.type) ? fragmentsKey(outer.type) : 'argumentsDelta' in holder ? 'argumentsDelta' : 'text'
  return holder[key] === undefined ? [] : { block: JSON.stringify([body.turn, body.step, holder.index]), holder, key }
}

/** Puts what `change` gives in the place of each fragment, in order. */
function changeFragments(block: Streamed[], change: (text: string) => string): void {
  const changed = (item: Json): Json => (typeof item === 'string' ? change(item) : item)
  for (const { holder, key } of block) {
    const held = holder[key]!
    holder[key] = Array.isArray(held) ? held.map(changed) : changed(held)
  }
}

/** Takes keys, tokens, passwords and the names of home folders out of text and JSON. */
export class Redactor {
  /** How many places it has changed. */
  count = 0
  readonly #harmless = new Set<string>([''])

  text(text: string): string {
    if (text.length <= REMEMBERED.length && this.#harmless.has(text)) return text
    const result = this.#fragments([text])[0]!
    if (text.length <= REMEMBERED.length && result === text && this.#harmless.size < REMEMBERED.count)
      this.#harmless.add(text)
    return result
  }

  /** A line that is not JSON. Its lists of stream fragments cannot be parsed, so they are joined where they stand. */
  brokenJson(line: string): string {
    const seam = '","'
    return this.text(this.#fragments(line.split(seam)).join(seam))
  }

  /**
   * A redacted copy. In any list of stream records or chunk rows, a secret is found even when it is spread over
   * several, and the fragments still join to the redacted message.
   */
  value<Value>(value: Value): Value {
    return this.inPlace(structuredClone(value) as Json) as Value
  }

  /** The same, for a value that nobody else needs. */
  inPlace(value: Json): Json {
    if (typeof value === 'string') return this.text(value)
    if (Array.isArray(value)) return this.#items(value)
    return isObject(value) ? this.#members(value) : value
  }

  #members(object: JsonObject): JsonObject {
    const { name } = object
    for (const [key, member] of Object.entries(object)) {
      const label = key === 'value' && isText(name) ? name : key
      if (member !== undefined) object[key] = namesSecret(label) ? this.#secret(member) : this.inPlace(member)
      const safeKey = this.text(key)
      if (safeKey === key) continue
      object[safeKey] = object[key]
      Reflect.deleteProperty(object, key)
    }
    return object
  }

  /** A header can have a list of values. */
  #secret(value: Json): Json {
    if (Array.isArray(value)) return value.map((item) => this.#secret(item))
    if (!isText(value)) return this.inPlace(value)
    this.count++
    return PLACEHOLDER
  }

  #items(items: Json[]): Json[] {
    const blocks = Map.groupBy(items.filter(isObject).flatMap(streamedIn), ({ block }) => block)
    // The fragments are blank meanwhile, since one alone can look like a secret that the whole is not.
    const redacted = Array.from(blocks.values(), (block) => {
      const texts: string[] = []
      changeFragments(block, (text) => {
        texts.push(text)
        return ''
      })
      return { block, texts: this.#fragments(texts).values() }
    })
    for (let at = 0; at < items.length; at++) items[at] = this.inPlace(items[at]!)
    for (const { block, texts } of redacted) changeFragments(block, () => texts.next().value!)
    return items
  }

  /** The placeholder goes where a secret starts; the fragments that held the rest of it become shorter or empty. */
  #fragments(texts: string[]): string[] {
    const whole = texts.join('')
    const spans = findSecrets(whole).filter(([start, end]) => whole.slice(start, end) !== PLACEHOLDER)
    if (spans.length === 0) return texts
    this.count += spans.length
    let next = 0
    let copied = 0
    let end = 0
    return texts.map((text) => {
      let result = ''
      end += text.length
      for (let span = spans[next]; span && span[0] < end; span = spans[++next]) {
        result += whole.slice(copied, span[0]) + PLACEHOLDER
        copied = span[1]
      }
      result += whole.slice(copied, Math.max(copied, end))
      copied = Math.max(copied, end)
      return result
    })
  }
}
