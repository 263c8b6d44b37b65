//! Holds a PDF's streams to the limit on unpacked size before the parser, which has no limit, unpacks them.

use std::io::{self, Read};

use flate2::bufread::DeflateDecoder;
use hayro_interpret::hayro_syntax::object::{Name, Object, Stream};
use hayro_interpret::hayro_syntax::{Filter, Pdf};
use memchr::memmem;

use crate::bounds;
use crate::convert::refusal::Limit;
use crate::small_sort::SmallSort;

/// No filter makes more than this of one byte.
const GREATEST_RATIO: usize = 1_400;

/// The streams that list a PDF's objects are unpacked as it is opened, so they have to be found without its help.
pub fn check_index(bytes: &[u8]) -> Result<(), Limit> {
    let mut starts: Vec<_> = ["/XRef", "/ObjStm"].iter().flat_map(|kind| memmem::find_iter(bytes, kind)).collect();
    starts.sort_small();
    let (mut left, mut done) = (bounds::UNPACKED_BYTES, 0);
    for start in starts {
        if start < done {
            continue;
        }
        let Some(keyword) = memmem::find(&bytes[start..], b"stream") else { break };
        done = start + keyword + b"stream".len();
        left = left.checked_sub(inflated_size(bytes[done..].trim_ascii_start(), left)).ok_or(Limit::Unpacked)?;
    }
    Ok(())
}

/// Pictures are never unpacked, and may be of any size.
pub fn check_streams(pdf: &Pdf) -> Result<(), Limit> {
    let is_picture = |stream: &Stream| stream.dict().get::<Name>(b"Subtype").is_some_and(|kind| &*kind == b"Image");
    let streams = pdf.objects().into_iter().filter_map(Object::into_stream).filter(|stream| !is_picture(stream));
    let mut left = bounds::UNPACKED_BYTES;
    for stream in streams {
        left = left.checked_sub(unpacked_size(&stream, left)).ok_or(Limit::Unpacked)?;
    }
    Ok(())
}

fn unpacked_size(stream: &Stream<'_>, most: usize) -> usize {
    let (filters, packed) = (stream.filters(), stream.raw_data());
    let packs = |filter: &&Filter| !matches!(filter, Filter::Ascii85Decode | Filter::AsciiHexDecode | Filter::Crypt);
    let layers = filters.iter().filter(packs).count() as u32;
    match packed.len().saturating_mul(GREATEST_RATIO.saturating_pow(layers)) {
        _ if filters[..] == [Filter::FlateDecode] => inflated_size(&packed, most),
        at_worst if at_worst > 4 * bounds::UNPACKED_BYTES => at_worst,
        _ => stream.decoded().map_or(0, |unpacked| unpacked.len()),
    }
}

/// It stops counting just past `most`, or where the data is damaged.
fn inflated_size(packed: &[u8], most: usize) -> usize {
    let body = match packed {
        [method, _, body @ ..] if method & 0x0f == 8 => body,
        bare => bare,
    };
    let mut inflater = DeflateDecoder::new(body);
    let _ = io::copy(&mut inflater.by_ref().take(most as u64 + 1), &mut io::sink());
    inflater.total_out() as usize
}
