import { crc32, deflateRawSync } from 'node:zlib';

/** A zip of these members, deflated. e2e/peers reads the ones that Hermes itself makes. */
export function zipOf(members: Record<string, string | Buffer>): Buffer {
  const files: Buffer[] = [];
  const directory: Buffer[] = [];
  const fields = (...pairs: [bytes: number, value: number][]): Buffer =>
    Buffer.concat(
      pairs.map(([bytes, value]) => {
        const field = Buffer.alloc(bytes);
        field.writeUIntLE(value, 0, bytes);
        return field;
      }),
    );
  for (const [path, content] of Object.entries(members)) {
    const [name, data] = [Buffer.from(path), Buffer.from(content)];
    const packed = deflateRawSync(data);
    const common = fields(
      [2, 20],
      [2, 0x800],
      [2, 8],
      [4, 0],
      [4, crc32(data)],
      [4, packed.length],
      [4, data.length],
      [2, name.length],
      [2, 0],
    );
    const offset = Buffer.concat(files).length;
    directory.push(
      Buffer.concat([fields([4, 0x02014b50], [2, 20]), common, fields([6, 0], [4, 0], [4, offset]), name]),
    );
    files.push(fields([4, 0x04034b50]), common, name, packed);
  }
  const [body, index, count] = [Buffer.concat(files), Buffer.concat(directory), directory.length];
  const end = fields(
    [4, 0x06054b50],
    [4, 0],
    [2, count],
    [2, count],
    [4, index.length],
    [4, body.length],
    [2, 0],
  );
  return Buffer.concat([body, index, end]);
}
