/* Kaitenban.exe: starts the Python beside it with no console, and says so if that fails. */
#include <windows.h>
#include <wchar.h>

#define LONGEST 32768

static wchar_t folder[LONGEST], path[LONGEST], python[LONGEST], command[LONGEST];

static int fail(const wchar_t *text) {
    MessageBoxW(NULL, text, L"回転盤 Kaitenban", MB_ICONERROR);
    return 1;
}

int WINAPI wWinMain(HINSTANCE instance, HINSTANCE earlier, PWSTR arguments, int show) {
    GetModuleFileNameW(NULL, folder, LONGEST);
    *wcsrchr(folder, L'\\') = 0;
    GetEnvironmentVariableW(L"PATH", command, LONGEST);
    swprintf(path, LONGEST, L"%ls\\runtime;%ls\\runtime\\Library\\bin;%ls", folder, folder, command);
    SetEnvironmentVariableW(L"PATH", path);
    /* Another Python on this machine must not lend ours its packages. */
    SetEnvironmentVariableW(L"PYTHONHOME", NULL);
    SetEnvironmentVariableW(L"PYTHONPATH", NULL);
    SetEnvironmentVariableW(L"PYTHONNOUSERSITE", L"1");
    SetEnvironmentVariableW(L"PYTHONSAFEPATH", L"1");

    swprintf(python, LONGEST, L"%ls\\runtime\\pythonw.exe", folder);
    swprintf(command, LONGEST, L"\"%ls\" -m kaitenban.cli.desktop %ls", python, arguments);
    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION process;
    if (!CreateProcessW(python, command, NULL, NULL, FALSE, 0, NULL, NULL, &startup, &process))
        return fail(L"zipファイルを右クリックして「すべて展開」を選び、展開したフォルダーから起動してください。\n\n"
                    L"Right-click the zip, choose Extract All, and start it from the new folder.");
    DWORD status;
    WaitForSingleObject(process.hProcess, INFINITE);
    GetExitCodeProcess(process.hProcess, &status);
    if (status)
        return fail(L"回転盤が異常終了しました。記録は残っています。くり返すときは、zipを展開し直し、"
                    L"グラフィックスのドライバーを更新してください。\n\n"
                    L"Kaitenban ended unexpectedly. The saved games are kept. If it happens again, "
                    L"extract the zip afresh, and update the graphics driver.");
    return 0;
}
