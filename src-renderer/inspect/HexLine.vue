<script setup lang="ts">
import { computed } from 'vue'
import { hex } from './labels.ts'

const { offset, width, byteAt, classAt, plain } = defineProps<{
  offset: number
  width: number
  byteAt: (offset: number) => number | undefined
  classAt: (offset: number) => string
  /** The bytes are text, so UTF-8 sequences are read. */
  plain?: boolean
}>()

const decoder = new TextDecoder()
const follows = (byte: number | undefined): boolean => byte !== undefined && byte >> 6 === 2

function characterAt(at: number, byte: number): string {
  if (byte >= 0x20 && byte < 0x7f) return String.fromCharCode(byte)
  if (!plain || byte < 0x80) return '·'
  if (follows(byte)) return ''
  const [character = ''] = decoder.decode(Uint8Array.from([0, 1, 2, 3], (step) => byteAt(at + step) ?? 0))
  return /[\p{C}\p{Z}\p{M}]/u.test(character) ? '·' : character
}

const cells = computed(() =>
  Array.from({ length: width }, (_, column) => {
    const at = offset + column
    const byte = byteAt(at)
    return byte === undefined
      ? { at: undefined, digits: '', character: '', look: '' }
      : { at, digits: hex(byte, 2), character: characterAt(at, byte), look: classAt(at) }
  }),
)
</script>

<template>
  <div class="hex-line mono">
    <span class="offset muted">{{ hex(offset, 8) }}</span>
    <span class="cells">
      <span v-for="(cell, column) in cells" :key="column" class="byte" :class="cell.look" :data-at="cell.at">{{
        cell.digits
      }}</span>
    </span>
    <span class="cells" aria-hidden="true">
      <span
        v-for="(cell, column) in cells"
        :key="column"
        class="character"
        :class="[cell.look, { wide: cell.character > '·' }]"
        :data-at="cell.at"
        >{{ cell.character }}</span
      >
    </span>
  </div>
</template>

<style scoped>
.hex-line {
  display: flex;
  gap: var(--space-2);
  padding: 0 var(--space-2);
  line-height: 20px;
  white-space: pre;
}

.cells {
  display: flex;
}

.byte,
.character {
  flex: none;
  background: var(--tone-soft);
  color: var(--tone);
}

.byte {
  width: 2.9ch;
  text-align: center;
}

.character {
  width: 1ch;
}

/* A wide character lies over the cells of its other bytes. */
.wide {
  position: relative;
}

.byte.picked,
.character.picked {
  background: var(--tone-soft, var(--surface-hover));
  box-shadow: inset 0 -1px var(--border-strong);
  font-weight: 700;
}

.byte.cursor,
.character.cursor {
  background: var(--accent-fill);
  color: var(--on-fill);
}

.differs {
  font-weight: 700;
}
</style>
