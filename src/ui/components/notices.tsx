import type { ReactNode } from 'react';
import { useFrame } from './context.ts';
import { Bar } from './lines.tsx';

export function Notices(): ReactNode {
  const notices = useFrame((frame) => frame.notices);
  return <Bar>{() => notices}</Bar>;
}
