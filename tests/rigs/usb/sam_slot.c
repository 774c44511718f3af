/* A driver for pcscd: a SAM slot with nothing in it, which is for ever "present, mute". */

#include <ifdhandler.h>
#include <reader.h>
#include <stdint.h>
#include <string.h>

/* As the CCID driver says it: USB, bus 1, device 7. */
static const uint32_t channel = 0x00200107;

RESPONSECODE IFDHGetCapabilities(DWORD lun, DWORD tag, PDWORD length, PUCHAR value) {
    if (tag != SCARD_ATTR_CHANNEL_ID)
        return IFD_ERROR_TAG;
    memcpy(value, &channel, *length = sizeof channel);
    return IFD_SUCCESS;
}

RESPONSECODE IFDHPowerICC(DWORD lun, DWORD action, PUCHAR atr, PDWORD length) {
    *length = 0;
    return IFD_ERROR_POWER_ACTION;
}

RESPONSECODE IFDHICCPresence(DWORD lun) { return IFD_ICC_PRESENT; }
RESPONSECODE IFDHCreateChannel(DWORD lun, DWORD number) { return IFD_SUCCESS; }
RESPONSECODE IFDHCreateChannelByName(DWORD lun, LPSTR name) { return IFD_SUCCESS; }
RESPONSECODE IFDHCloseChannel(DWORD lun) { return IFD_SUCCESS; }

RESPONSECODE IFDHSetCapabilities(DWORD lun, DWORD tag, DWORD length, PUCHAR value) {
    return IFD_NOT_SUPPORTED;
}

RESPONSECODE IFDHTransmitToICC(DWORD lun, SCARD_IO_HEADER send, PUCHAR sent, DWORD count,
                               PUCHAR reply, PDWORD length, PSCARD_IO_HEADER receive) {
    return IFD_NOT_SUPPORTED;
}

RESPONSECODE IFDHControl(DWORD lun, DWORD code, PUCHAR sent, DWORD count, PUCHAR reply,
                         DWORD room, LPDWORD length) {
    return IFD_NOT_SUPPORTED;
}
