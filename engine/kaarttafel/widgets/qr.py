"""QR codes for the presenter. The static export ships this file too, so it imports nothing of the package."""

import segno


def qr_rows(address: str) -> list[str]:
    """The code as rows of `0` and `1`, without a margin. No rows if the address is too long for a QR code."""
    try:
        code = segno.make_qr(address, error="L")
    except segno.DataOverflowError:
        return []
    return ["".join("1" if dark else "0" for dark in row) for row in code.matrix]
