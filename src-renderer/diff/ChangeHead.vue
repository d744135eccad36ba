<script setup lang="ts">
import { Crosshair } from '@lucide/vue'
import { computed } from 'vue'
import type { Place } from '#shared/findings.ts'
import AppButton from '../components/AppButton.vue'
import { findingText, formatList, t } from '../i18n.ts'
import { useSide, type Side } from '../inspect/view.ts'
import { useOpenSession } from '../session/open-session.ts'

const { findings, place, side } = defineProps<{ findings: string[]; place: Place; side: Side }>()

const open = useOpenSession()
const sides = useSide()
const titles = computed(() =>
  formatList(open.findings.filter(({ id }) => findings.includes(id)).map((finding) => findingText(finding).title)),
)

function show(): void {
  sides.side = side
  open.show(place)
}
</script>

<template>
  <div class="row head small">
    <slot />
    <span class="grow truncate muted cause" :title="titles">{{ titles }}</span>
    <AppButton size="small" variant="ghost" :icon="Crosshair" :label="t('inspect.showInTimeline')" @click="show" />
  </div>
</template>

<style scoped>
.head {
  padding: 3px var(--space-1) 3px var(--space-3);
  border-bottom: 1px solid var(--border);
  background: var(--bg);
  white-space: nowrap;
}

.cause {
  text-align: right;
}
</style>
