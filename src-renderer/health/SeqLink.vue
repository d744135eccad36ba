<script setup lang="ts">
import type { Moment } from '#shared/health.ts'
import { t } from '../i18n.ts'
import { useOpenSession } from '../session/open-session.ts'

const { from, to } = defineProps<{ from: Moment; to?: Moment }>()
const open = useOpenSession()
</script>

<template>
  <span class="numeric range">
    seq
    <template v-for="({ row, seq }, index) in to && to.seq !== from.seq ? [from, to] : [from]" :key="index">
      <template v-if="index > 0">–</template>
      <button type="button" class="link" :aria-label="t('health.showEvent', { seq })" @click="open.show({ row, seq })">
        {{ seq }}
      </button>
    </template>
  </span>
</template>

<style scoped>
.range {
  display: inline-flex;
  gap: 0.3em;
  white-space: nowrap;
}

.link {
  text-decoration: underline;
  text-underline-offset: 2px;
}
</style>
