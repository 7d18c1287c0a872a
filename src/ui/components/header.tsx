import type { ReactNode } from 'react';
import { headerRow } from '../rows/header.ts';
import { useFrame } from './context.ts';
import { Bar } from './lines.tsx';

export function Header(): ReactNode {
  const header = useFrame((frame) => frame.header);
  return <Bar>{(width) => [headerRow(header, width)]}</Bar>;
}
