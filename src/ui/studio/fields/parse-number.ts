/** Takes a point or a comma for the decimals. In a whole number, either may group thousands. NaN for no number. */
export function parseNumber(text: string, isWhole: boolean): number {
  const plain = text.trim().replace('−', '-');
  const isGrouped = isWhole && /^[1-9]\d{0,2}([,.'\s]\d{3})+$/.test(plain);
  return Number((isGrouped ? plain.replace(/\D/g, '') : plain.replace(',', '.')) || Number.NaN);
}
