"""Whose turn it is in a queue of jobs."""

from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Visitor(NamedTuple):
    """A class shares one `address`. A `device` is only what a page calls itself, so limits rest on the address."""

    address: str
    device: Hashable


class FairQueue(Generic[T]):
    """Round robin between addresses, and within an address between devices."""

    def __init__(self) -> None:
        self._addresses: OrderedDict[str, OrderedDict[Hashable, list[T]]] = OrderedDict()

    def __bool__(self) -> bool:
        return bool(self._addresses)

    def add(self, visitor: Visitor, item: T) -> None:
        self._addresses.setdefault(visitor.address, OrderedDict()).setdefault(visitor.device, []).append(item)

    def pop(self) -> T:
        address, devices = next(iter(self._addresses.items()))
        device, (item, *_) = next(iter(devices.items()))
        self._addresses.move_to_end(address)
        devices.move_to_end(device)
        self.discard(Visitor(address, device), item)
        return item

    def discard(self, visitor: Visitor, item: T) -> None:
        devices = self._addresses.get(visitor.address)
        if devices and item in (items := devices.get(visitor.device, [])):
            items.remove(item)
            if not items:
                del devices[visitor.device]
            if not devices:
                del self._addresses[visitor.address]
