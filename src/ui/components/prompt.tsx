import type { ReactNode } from 'react';
import { fieldRow } from '../rows/field.ts';
import { useFrame } from './context.ts';
import { Bar } from './lines.tsx';

export function Prompt(): ReactNode {
  const prompt = useFrame((frame) => frame.prompt);
  if (!prompt) return null;
  return <Bar>{(width) => (prompt.type === 'field' ? [fieldRow(prompt.field, width)] : prompt.lines)}</Bar>;
}
