import { asObject, isObject, setAt, valueAt, type Json, type JsonObject, type JsonPath } from '#shared/json.ts'
import { widthOf } from '../log/events.ts'
import { internType } from '../log/inventory.ts'
import type { Outline, Row } from '../log/log.ts'
import type { Event, Mend, RowRef } from './rule.ts'

/** An event on its way through the rules. */
export class Inspected implements Event {
  readonly ref: RowRef
  /** Absent for a row that arrived in this pass. */
  readonly row: Row | undefined
  outline: Outline | undefined
  type!: string
  width!: number
  raw: Buffer | undefined
  editedBy: Mend | undefined
  /** The finding that the row's other faults join. */
  spreading: string | undefined
  /** Removed, or moved elsewhere. */
  gone = false
  /** It is read in a modern shape that the stored row does not have yet. */
  upgraded = false
  /** A repair gave it another type than DSH finds in the stored row. */
  retyped = false
  readonly #version: number
  #value!: JsonObject
  #data!: JsonObject

  /** From a stored row, or from the value of one that arrives in this pass. */
  constructor(ref: RowRef, version: number, row: Row | undefined, value?: JsonObject) {
    this.ref = ref
    this.row = row
    this.raw = row?.raw
    this.#version = version
    this.outline = row?.outline
    if (this.outline) ({ type: this.type, width: this.width } = this.outline)
    else this.become(value ?? this.#stored())
  }

  get value(): JsonObject {
    if (this.outline) this.become(this.#stored())
    return this.#value
  }

  get data(): JsonObject {
    if (this.outline) this.become(this.#stored())
    return this.#data
  }

  get afterGap(): boolean {
    return this.row?.gap !== undefined
  }

  become(value: JsonObject): void {
    this.outline = undefined
    this.#value = value
    this.type = typeof value.type === 'string' ? value.type : ''
    this.#data = asObject(value.data)
    this.width = widthOf(value, this.#version)
  }

  patch(path: JsonPath, value: Json | undefined, by: Mend): Json | undefined {
    const old = valueAt(this.value, path)
    if (path.length > 0) setAt(this.value, path, value)
    this.become(path.length === 0 && isObject(value) ? value : this.value)
    this.retyped ||= path[0] === 'type' && value !== old
    this.raw = undefined
    this.editedBy = by
    return old
  }

  #stored(): JsonObject {
    const value = asObject(this.row!.value)
    if (typeof value.type === 'string') value.type = internType(value.type)
    return value
  }
}
