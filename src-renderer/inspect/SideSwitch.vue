<script setup lang="ts">
import SegmentedControl from '../components/SegmentedControl.vue'
import { t } from '../i18n.ts'
import { useSide } from './view.ts'

const sides = useSide()
</script>

<template>
  <SegmentedControl
    v-if="sides.hasAfter"
    v-model="sides.side"
    :label="t('inspect.side')"
    :options="[
      { id: 'before', label: t('inspect.before') },
      { id: 'after', label: t('inspect.after') },
    ]"
  />
</template>
