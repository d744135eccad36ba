<script setup lang="ts">
import { computed } from 'vue'
import { formatRatio } from '#shared/health.ts'
import { WEIGHT_KINDS } from '#shared/tools.ts'
import { call } from '../bridge.ts'
import ErrorState from '../components/ErrorState.vue'
import LoadingState from '../components/LoadingState.vue'
import { formatSize, language, t } from '../i18n.ts'
import ChangeForm from './ChangeForm.vue'
import { useLogLoad } from './tools.ts'

const { value: weight, failure, reload } = useLogLoad((path) => call('weigh', { path }))

const gains = computed(() => !!weight.value && weight.value.shrunkSize < weight.value.size)
const sizes = computed(() => {
  const { size, decoded, shrunkSize, frameOverhead, frames } = weight.value!
  return {
    ...{ size: formatSize(size), decoded: formatSize(decoded), shrunk: formatSize(shrunkSize) },
    ...{ overhead: formatSize(frameOverhead), saved: formatRatio(1 - shrunkSize / size), count: frames },
  }
})
</script>

<template>
  <ErrorState v-if="failure" :failure="failure" :retry="reload" />
  <LoadingState v-else-if="!weight" :text="t('tools.shrink.measuring')" />
  <template v-else>
    <ChangeForm :ready="gains" :change="() => ({ kind: 'shrink' })">
      <h3 class="result numeric">{{ t(gains ? 'tools.shrink.gain' : 'tools.shrink.noGain', sizes) }}</h3>
    </ChangeForm>
    <div class="card stack">
      <h3>{{ t('tools.shrink.where', sizes) }}</h3>
      <div class="shares numeric">
        <template v-for="{ kind, bytes } in weight.kinds" :key="kind">
          <span>{{ WEIGHT_KINDS[kind][language()] }}</span>
          <span class="track"><span class="bar" :style="{ width: `${(100 * bytes) / weight.decoded}%` }" /></span>
          <span class="figure">{{ formatSize(bytes) }}</span>
          <span class="figure muted">{{ formatRatio(bytes / weight.decoded) }}</span>
        </template>
      </div>
      <p v-if="weight.frameOverhead" class="muted small">{{ t('tools.shrink.frames', sizes) }}</p>
    </div>
  </template>
</template>

<style scoped>
.result {
  font-size: var(--text-lg);
}

.shares {
  display: grid;
  grid-template-columns: max-content 1fr max-content max-content;
  gap: 6px var(--space-4);
  align-items: center;
}

.track,
.bar {
  display: block;
  height: 8px;
  border-radius: 4px;
  background: var(--surface-hover);
}

.bar {
  min-width: 2px;
  background: var(--accent-fill);
}

.figure {
  text-align: right;
}
</style>
