<script setup lang="ts">
import { CornerDownRight } from '@lucide/vue'
import { computed, ref } from 'vue'
import { formatDay, formatSize, formatTime, t } from '../i18n.ts'
import { isDiagnosed, type Listed } from './arrange.ts'
import { lastSegment, nameOf } from './naming.ts'
import SessionMenu from './SessionMenu.vue'
import VerdictBadge from './VerdictBadge.vue'
import { reasonOf } from './verdicts.ts'

const { item } = defineProps<{ item: Listed; depth: number; selected: boolean; current: boolean }>()
const emit = defineEmits<{ toggle: [event: MouseEvent] }>()

const MAX_INDENT = 4

/** A menu is costly to mount, so a row gets one only when the pointer or the cursor reaches it. */
const touched = ref(false)
const menuOpen = ref(false)
const reason = computed(() => (isDiagnosed(item) ? reasonOf(item) : ''))
</script>

<template>
  <div
    role="row"
    class="session"
    :class="{ current, menuOpen }"
    :aria-selected="selected"
    @pointermove="touched = true"
    @contextmenu="touched = menuOpen = true"
  >
    <div role="gridcell" class="tick" @click.stop="emit('toggle', $event)">
      <input
        type="checkbox"
        tabindex="-1"
        :checked="selected"
        :aria-label="t('sessions.select', { title: nameOf(item) })"
      />
    </div>
    <div role="gridcell" class="row" :style="{ paddingLeft: `${Math.min(Math.max(depth - 1, 0), MAX_INDENT) * 16}px` }">
      <CornerDownRight v-if="depth" class="muted" :size="15" role="img" :aria-label="t('sessions.child')" />
      <div class="grow">
        <p class="truncate title" :class="{ muted: !item.title }" :title="item.title">
          {{ item.title || (item.verdict ? t('sessions.untitled') : '…') }}
        </p>
        <p class="truncate muted mono id">{{ item.id }}</p>
      </div>
    </div>
    <div role="gridcell" class="row">
      <VerdictBadge v-if="item.verdict" :verdict="item.verdict" :risk="item.risk" />
      <span v-else class="muted small">{{ t('sessions.checking') }}</span>
      <span class="reason small" :title="reason">{{ reason }}</span>
    </div>
    <div role="gridcell" class="truncate minor" :title="item.cwd">{{ lastSegment(item.cwd ?? '—') }}</div>
    <div role="gridcell" class="minor">v{{ item.formatVersion }}</div>
    <div role="gridcell" class="minor numeric size">{{ formatSize(item.size) }}</div>
    <div role="gridcell" class="truncate minor numeric modified" :title="formatTime(item.modifiedAt)">
      {{ formatDay(item.modifiedAt) }}
    </div>
    <div role="gridcell" class="more" @click.stop>
      <SessionMenu v-if="touched || current" v-model:open="menuOpen" :item="item" />
    </div>
  </div>
</template>

<style scoped>
.session {
  position: absolute;
  width: 100%;
  border-bottom: 1px solid var(--border);
  cursor: pointer;
  user-select: none;
}

.session:is(:hover, .menuOpen) {
  background: var(--surface-hover);
}

.session[aria-selected='true'] {
  background: var(--accent-soft);
}

.title {
  font-weight: 500;
}

.id {
  font-size: 11px;
}

.reason {
  display: -webkit-box;
  overflow: hidden;
  line-height: 1.35;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
}

.minor {
  color: var(--text-muted);
  font-size: 13px;
}

.session:not(:hover, :focus-within, .menuOpen, .current) .more {
  opacity: 0;
}
</style>
