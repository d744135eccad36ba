import type { Json, JsonObject, JsonPath } from '#shared/json.ts'

export interface Complaint {
  /** The validator's own words. */
  message: string
  /** The offending member, from the validated object. */
  path: JsonPath
  kind: 'extra' | 'missing' | 'value'
}

const ABOUT_MEMBER = / (has unexpected|lacks required) member (".*")$/s

/**
 * Runs a validator and says where it gave up. DSH's messages do not give exact paths, so this watches what the
 * validator reads: it complains of the value it read last, or of a member of the object whose keys it listed last.
 */
export function complaintAbout(data: JsonObject, validate: (data: JsonObject) => void): Complaint | undefined {
  let read: JsonPath = []
  let listed: JsonPath = []
  const watch = <Value extends Json | undefined>(value: Value, path: JsonPath): Value => {
    if (typeof value !== 'object' || value === null) return value
    return new Proxy<Value & object>(value, {
      ownKeys(target): (string | symbol)[] {
        listed = path
        return Reflect.ownKeys(target)
      },
      get(target, key): unknown {
        const member = Reflect.get(target, key) as Json | undefined
        if (typeof key === 'symbol' || typeof member === 'function') return member
        read = !Array.isArray(target) ? [...path, key] : key === 'length' ? path : [...path, Number(key)]
        return watch(member, read)
      },
    })
  }
  try {
    validate(watch(data, []))
    return undefined
  } catch (error) {
    const { message } = error as Error
    const [, verb, name] = ABOUT_MEMBER.exec(message) ?? []
    if (name === undefined) return { message, path: read, kind: 'value' }
    return {
      message,
      path: [...listed, JSON.parse(name) as string],
      kind: verb === 'has unexpected' ? 'extra' : 'missing',
    }
  }
}
